# Installs and starts what the slow tests need besides Node. Temporary files go in $scratch.

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

find_postgres_directory() {
  local initdb
  initdb=$(ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null | tail -1)
  [ -n "$initdb" ] && dirname "$initdb"
}

install_debian_packages() {
  local missing=()
  command -v bwrap >/dev/null || missing+=(bubblewrap)
  command -v bsdtar >/dev/null || missing+=(libarchive-tools)
  command -v openssl >/dev/null || missing+=(openssl)
  command -v git >/dev/null || missing+=(git)
  command -v python3 >/dev/null || missing+=(python3)
  command -v ps >/dev/null || missing+=(procps)
  command -v chromium >/dev/null || missing+=(chromium)
  find_postgres_directory >/dev/null || missing+=(postgresql)
  [ ${#missing[@]} = 0 ] && return
  if command -v apt-get >/dev/null && as_root true; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
  else
    echo "Install these packages, which the slow tests need: ${missing[*]}" >&2
    return 1
  fi
}

# PostgreSQL does not run as root.
as_database_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

start_postgres() {
  local bin port data=$scratch/postgres
  bin=$(find_postgres_directory)
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { process.stdout.write(`${s.address().port}`); s.close(); })')
  chmod 755 "$scratch"
  mkdir "$data"
  [ "$(id -u)" != 0 ] || chown nobody "$data"
  as_database_owner "$bin/initdb" -D "$data" -U dev3d --auth=trust --no-sync --no-locale >/dev/null
  as_database_owner openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost \
    -keyout "$data/server.key" -out "$data/server.crt" 2>/dev/null
  as_database_owner "$bin/pg_ctl" -D "$data" -l "$data/log" -w -o "-h 127.0.0.1 -p $port -k $data -c ssl=on" start >/dev/null
  export DEV3D_TEST_POSTGRES=postgres://dev3d@127.0.0.1:$port/postgres
}

stop_postgres() {
  [ ! -f "$scratch/postgres/postmaster.pid" ] ||
    as_database_owner "$(find_postgres_directory)/pg_ctl" -D "$scratch/postgres" -m immediate stop >/dev/null
}
