# Installs what the slow tests need to run Python and Java MCP servers, from conda-forge: Debian has no package for uv.

install_interpreters() {
  local missing=()
  command -v uv >/dev/null || missing+=(uv)
  command -v javac >/dev/null || missing+=(openjdk)
  [ ${#missing[@]} = 0 ] && return
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, or these packages, which the slow tests need: ${missing[*]}" >&2
    return 1
  fi
  micromamba create -q -y -p "$scratch/interpreters" -c conda-forge "${missing[@]}" >/dev/null
  export PATH=$PATH:$scratch/interpreters/bin
}
