#!/bin/sh
# Runs a twinmap command offline, on the Python, models and base matchers that lie beside this file.
here=$(cd "$(dirname "$0")" && pwd)
unset PYTHONHOME PYTHONPATH LOGMAP_HOME SENTENCE_TRANSFORMERS_HOME
export PYTHONNOUSERSITE=1 PYTHONUTF8=1 TWINMAP_CACHE="$here/cache"
export HF_HUB_OFFLINE=1 HF_HOME="$here/models" HF_HUB_CACHE="$here/models/hub"
command=$1
shift
if [ -d "$here/aml" ]; then
    export AML_HOME="$here/aml"
    set -- --base logmap --base aml "$@"
fi
exec "$here/python/bin/python" -P -m matcher "$command" "$@"
