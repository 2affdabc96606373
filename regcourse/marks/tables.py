"""The tables that are added to nbgrader's gradebook.

They lie in the same database so that a result and its scores are saved together or not at all.
"""

from pathlib import Path
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from nbgrader.coursedir import CourseDirectory

TABLES = sql.MetaData()
RESULTS = sql.Table(
    "regcourse_result",
    TABLES,
    sql.Column("submitted_notebook_id", sql.String(32), primary_key=True),
    sql.Column("stamp", sql.String(64)),
    sql.Column("result", sql.JSON),
)
PICTURES = sql.Table(
    "regcourse_picture",
    TABLES,
    sql.Column("name", sql.String(32), primary_key=True),
    sql.Column("data", sql.Text),
)
MARKS = sql.Table(
    "regcourse_mark",
    TABLES,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("assignment", sql.String(128)),
    sql.Column("student", sql.String(128)),
    sql.Column("time", sql.DateTime),
    sql.Column("marker", sql.String(128)),
    sql.Column("cell", sql.String(128)),
    sql.Column("kind", sql.String(16)),
    sql.Column("value", sql.JSON),
    sql.Column("basis", sql.JSON),
    sql.Column("lineage", sql.JSON),
    sql.Index("regcourse_mark_owner", "assignment", "student"),
)
# The scheme under which the marks in nbgrader's rows were given.
SCHEMES = sql.Table(
    "regcourse_terms",
    TABLES,
    sql.Column("notebook_id", sql.String(32), primary_key=True),
    sql.Column("terms", sql.JSON),
)
REMEMBERED = sql.Table(
    "regcourse_remembered",
    TABLES,
    sql.Column("assignment_id", sql.String(32), primary_key=True),
    sql.Column("name", sql.String(64), primary_key=True),
    sql.Column("value", sql.JSON),
)


def open_gradebook(directory: CourseDirectory) -> api.Gradebook:
    """To stamp a new database, nbgrader would start an `alembic` that need not be on the PATH."""
    engine = sql.create_engine(directory.db_url)
    with engine.begin() as connection:
        if not sql.inspect(connection).get_table_names():
            from alembic import migration, script

            scripts = script.ScriptDirectory(str(Path(api.__file__).with_name("alembic")))
            migration.MigrationContext.configure(connection).stamp(scripts, "head")
        TABLES.create_all(connection)
    engine.dispose()
    return api.Gradebook(directory.db_url, directory.course_id)


def upsert(db: Any, table: sql.Table, where: dict[str, Any], values: dict[str, Any]) -> None:
    """Write nothing if the row is already so."""
    row = db.execute(sql.select(table).filter_by(**where)).mappings().first()
    if row is None:
        db.execute(sql.insert(table), where | values)
    elif any(row[column] != value for column, value in values.items()):
        db.execute(sql.update(table).filter_by(**where), values)
