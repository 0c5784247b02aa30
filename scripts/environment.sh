# Sourced by the other scripts, with $root set. It sets $bin, and $python to one that can run
# environment.py. `prepare run` or `prepare dev` makes .venv ready.

find_python() {
    for candidate in "${PYTHON:-python3}" python3.15 python3.14 python3.13 python3.12 python3.11 \
        python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Rollwright needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    return 1
}

find_bin() {
    bin="$root/.venv/bin"
    if [ -d "$root/.venv/Scripts" ]; then bin="$root/.venv/Scripts"; fi
}

prepare() {
    "$python" "$root/scripts/environment.py" "$1"
    find_bin
}

find_bin
# A .venv that was never finished may have to be made again, which its own Python can't do.
python="$bin/python"
if [ ! -x "$python" ] || { [ ! -f "$root/.venv/ready-run" ] && [ ! -f "$root/.venv/ready-dev" ]; }; then
    python=$(find_python)
fi
