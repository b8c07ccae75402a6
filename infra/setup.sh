#!/usr/bin/env bash
# Creates .venv from the pinned constraints, and gets the system programs that are missing.
#   infra/setup.sh demo   Java, and a plain install
#   infra/setup.sh test   also the databases, Airflow, Chromium and the development tools
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?usage: infra/setup.sh demo|test}
python=${PYTHON:-python3}

stop() {
  echo "$1" >&2
  exit 2
}

# install WHAT DEBIAN_PACKAGE FEDORA_PACKAGE HOMEBREW_PACKAGE
install() {
  local command
  if command -v apt-get >/dev/null; then
    command="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2"
  elif command -v dnf >/dev/null; then
    command="dnf install -y $3"
  elif command -v brew >/dev/null; then
    brew install "$4" && brew link --force "$4"
    return
  else
    stop "Tieout needs $1. Install it, then run make $target again."
  fi
  echo "Installing $1"
  if [[ $(id -u) == 0 ]]; then
    sh -c "$command"
  elif sudo -n true 2>/dev/null; then
    sudo sh -c "$command"
  else
    stop "Tieout needs $1. Run this, then make $target again:  sudo sh -c '$command'"
  fi
}

has_java() {
  local major
  major=$("${JAVA_HOME:+$JAVA_HOME/bin/}java" -version 2>&1 | sed -n 's/.* version "\([0-9]*\).*/\1/p') || return 1
  ((${major:-0} >= 17))
}

"$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' ||
  stop "Tieout needs Python 3.11 to 3.13. Name one, as in:  make $target PYTHON=python3.11"
"$python" -c 'import ensurepip' 2>/dev/null || install "Python's venv module" python3-venv python3-pip python
has_java || install "Java 17 or 21" default-jre-headless java-21-openjdk-headless openjdk@21
has_java || stop "Spark needs Java 17 or 21, but an older one comes first. Point JAVA_HOME at a newer one."

extras=
if [[ $target == test ]]; then
  extras='[airflow,duckdb,mysql,postgres,dev]'
  command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ||
    install PostgreSQL postgresql postgresql-server postgresql@17
  command -v mariadb-install-db >/dev/null || install MariaDB mariadb-server mariadb-server mariadb
  [[ $OSTYPE == darwin* || -e /usr/share/java/postgresql.jar ]] ||
    install "PostgreSQL's JDBC driver" libpostgresql-jdbc-java postgresql-jdbc -
  command -v chromium >/dev/null || command -v chromium-browser >/dev/null || install Chromium chromium chromium chromium
  [[ $OSTYPE == darwin* || -n $(fc-list :lang=zh 2>/dev/null) ]] ||
    install "a Chinese font" "fontconfig fonts-noto-cjk" google-noto-sans-cjk-fonts font-noto-sans-cjk
fi

stamp=.venv/installed-$target
if [[ ! $stamp -nt pyproject.toml || ! $stamp -nt infra/constraints.txt ]]; then
  echo "Installing Python packages into .venv. The first time, this takes a few minutes."
  [[ -x .venv/bin/pip ]] || "$python" -m venv .venv
  .venv/bin/pip install --quiet --constraint infra/constraints.txt --editable ".$extras"
  touch "$stamp" .venv/installed-demo
fi
