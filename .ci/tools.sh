# Installs the programs that the checks use, each only when a step asks for it and it is missing.
# Sourced by .ci/run.

cache=${LECTERN_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lectern-ci}
mkdir -p "$cache/bin"
export PATH=$cache/bin:$PATH

# need_debian PACKAGE...
need_debian() {
  local package missing=()
  for package; do
    dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  apt-get -qq -o Acquire::Retries=3 update
  DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=120 \
    install --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda PACKAGE VERSION puts the conda-forge package's program of the same name on PATH.
need_conda() {
  local prefix=$cache/$1-$2
  if [[ ! -e $prefix/.complete ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1=$2"
    touch "$prefix/.complete"
  fi
  ln -sf "$prefix/bin/$1" "$cache/bin/$1"
}
