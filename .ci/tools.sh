# Installs the programs that the checks use, each only when a step asks for it and it is missing.
# Sourced by .ci/run.

cache=${LECTERN_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lectern-ci}
mkdir -p "$cache"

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

# need_conda PACKAGE VERSION puts a conda-forge package's programs first on PATH.
need_conda() {
  local prefix=$cache/$1-$2
  if [[ ! -e $prefix/.complete ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1=$2"
    touch "$prefix/.complete"
  fi
  export PATH=$prefix/bin:$PATH
}

# need_node_modules FOLDER installs Node.js and a folder's packages, and again when its lock file has changed.
need_node_modules() {
  need_conda nodejs 22.22.3
  local folder=$1
  if ! cmp --silent "$folder/package-lock.json" "$folder/node_modules/.installed-from"; then
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error)
    cp "$folder/package-lock.json" "$folder/node_modules/.installed-from"
  fi
}

# need_wine makes a Wine prefix in which Go programs start, and sets the variables that select it.
need_wine() {
  need_debian wine wine64 binutils-mingw-w64-x86-64
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  export LC_ALL=C.UTF-8 # or Wine cannot store a name such as café.lox
  [[ -e $WINEPREFIX/.complete ]] && return
  rm -rf "$WINEPREFIX"
  wineboot --init 2>/dev/null
  # Go's run time needs ProcessPrng, which Wine 8 lacks. This DLL forwards it to the older RtlGenRandom.
  printf '%s\n' 'LIBRARY bcryptprimitives.dll' EXPORTS 'ProcessPrng = advapi32.SystemFunction036' >"$WINEPREFIX/prng.def"
  x86_64-w64-mingw32-ld --shared -e 0 "$WINEPREFIX/prng.def" -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
  wineserver --wait
  touch "$WINEPREFIX/.complete"
}

# wine_overlay prints the path of a file for `go build -overlay`. Wine 8 lacks the call with which
# os.RemoveAll deletes a file, so the overlay turns on Go's own fallback for older versions of Windows.
wine_overlay() {
  local original
  original=$(go env GOROOT)/src/internal/syscall/windows/at_windows.go
  sed 's/^var TestDeleteatFallback bool$/& = true/' "$original" >"$WINEPREFIX/at_windows.go"
  printf '{"Replace": {"%s": "%s"}}' "$original" "$WINEPREFIX/at_windows.go" >"$WINEPREFIX/overlay.json"
  echo "$WINEPREFIX/overlay.json"
}
