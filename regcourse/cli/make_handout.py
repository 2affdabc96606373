"""Makes `nbgrader generate_assignment` do what `regcourse release` does."""

from contextlib import closing
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from regcourse.assign.course import Course
from regcourse.assign.release import pending_changes
from regcourse.marks.records import Records
from regcourse.model.errors import CourseError
from regcourse.model.files import write_all


class MakeHandout(NotebookExporter):
    """Does all the work as it is made, and leaves nbgrader none.

    nbgrader would delete the old release before it knew that it could write the new one, and would
    copy every data file to the students, private ones too.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        converter: Any = self.parent
        course = Course(converter.coursedir, self.config)
        names = sorted(Path(folder).name for folder in converter.assignments)
        converter.assignments = {}
        for name in names:
            if (course.released / name).exists() and not converter.force:
                self.log.info("Skipping existing assignment: %s", course.released / name)
                continue
            converter.run_pre_convert_hook()
            try:
                changes = pending_changes(course, (name,))
                with closing(Records(course.directory, course.key(name))) as records:
                    records.register()
                write_all(changes)
            except (CourseError, OSError) as error:
                self.log.error("%s", error)
                raise NbGraderException(str(error)) from error
            converter.run_post_convert_hook()
            self.log.info("Released %s", name)
