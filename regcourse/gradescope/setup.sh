#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Its Ubuntu's own Python is too old.
set -euo pipefail
umask 022
here=/autograder/source

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends bubblewrap libseccomp2 python3-pip

# Python goes where the user who runs students' code can read it, which root's home is not.
export UV_PYTHON_INSTALL_DIR=/opt/regcourse/python UV_NO_CACHE=1
python3 -m pip install --target /opt/regcourse/uv uv
uv=/opt/regcourse/uv/bin/uv
"$uv" venv --python "$(cat "$here/python-version")" /opt/regcourse/env
"$uv" pip install --python /opt/regcourse/env --compile-bytecode -r "$here/requirements.txt"
/opt/regcourse/env/bin/python -m compileall -q "$here/helpers" "$here/regcourse"

# The build fails here, and not for each student, if the master's own answers do not pass.
bash "$here/run_autograder" --try-master
