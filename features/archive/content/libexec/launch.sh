# shellcheck shell=bash
# How the JVM is found and started, for an installation's bin/lightloop and for a checkout's script.

json=false
[[ " $* " != *" --json "* ]] || json=true

# In the C locale the JVM cannot name a file that has a letter outside ASCII.
case $OSTYPE:${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  linux*:C | linux*:POSIX) export LC_ALL=C.UTF-8 ;;
esac

fail() {
  echo "lightloop: $1" >&2
  if $json; then
    echo "{\"ok\":false,\"bad_input\":false,\"error\":\"$1\"}"
  fi
  exit 1
}

# find_jdk TOOL sets JAVA_HOME to a Java 25 that has this tool.
find_jdk() {
  local on_path candidate
  on_path=$(readlink -f "$(command -v java)" 2>/dev/null) || true
  for candidate in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /usr/java/* /opt/* \
    /opt/java/* ~/.sdkman/candidates/java/* ~/.jdks/* \
    {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if [[ -x $candidate/bin/$1 && -r $candidate/release &&
      $(<"$candidate/release") == *JAVA_VERSION=\"25[.\"]* ]]; then
      export JAVA_HOME=$candidate
      return
    fi
  done
  fail "no JDK 25 was found; install one from https://adoptium.net, or set JAVA_HOME to yours"
}

# launch JVM_OPTIONS_FILE INSTALLATION [ARGUMENT]... becomes the JVM.
launch() {
  local options=$1 install=$2 terminal=false extra_options
  shift 2
  [[ $install != *:* ]] ||
    fail "Java cannot load from a path with a colon in it; move Lightloop to another folder"
  [[ ! -t 2 || ${TERM:-dumb} == dumb ]] || terminal=true
  # With an arena for each thread, glibc keeps freed memory and a long run's footprint creeps up.
  export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-2}
  read -ra extra_options <<<"${LIGHTLOOP_JAVA_OPTIONS:-}"
  exec "$JAVA_HOME/bin/java" "@$options" ${extra_options[@]+"${extra_options[@]}"} \
    "-Dlightloop.install=$install" "-Dlightloop.terminal=$terminal" -cp "$install/lib/*" \
    org.lightloop.launcher.cli.Main "$@"
}
