#!/usr/bin/env bash
# Runs `aebench ARGUMENT...` in the container, and builds the image first if its sources changed.
# docs/setup.md explains the variables.
set -euo pipefail

fail() {
  echo "aebench: $1" >&2
  exit 2
}

root=$(cd "$(dirname "$0")/.." && pwd)
read -ra engine <<<"${CONTAINER:-docker}"
read -ra build_flags <<<"${CONTAINER_BUILD_FLAGS:-}"
read -ra flags <<<"${CONTAINER_RUN_FLAGS:-}"
command -v "${engine[0]}" >/dev/null || fail "CONTAINER names ${engine[0]}, which is not installed."
"${engine[@]}" info >/dev/null || fail "${engine[0]} does not answer; start it, or leave out CONTAINER."

sources=$(cd "$root" &&
  find Dockerfile pyproject.toml analysis configs designs flow -type f -not -name '*.pyc' -print0 |
  LC_ALL=C sort -z | xargs -0 sha256sum)
image=aebench:$(sha256sum <<<"${BASE:-} $sources" | cut -c1-12)
if ! "${engine[@]}" image inspect "$image" >/dev/null 2>&1; then
  "${engine[@]}" build "${build_flags[@]}" ${BASE:+--build-arg "BASE=$BASE"} --tag "$image" "$root" >&2 ||
    fail "the image could not be built."
fi
id=$("${engine[@]}" image inspect --format '{{.Id}}' "$image")

# mount FOLDER [PLACE]: by default at its own place, so that paths mean the same inside.
declare -A mounted
mount() {
  local folder
  folder=$(realpath -e -- "$1") || fail "there is no folder $1."
  [[ $folder != *:* ]] || fail "a container cannot mount $folder, whose name holds a colon."
  mounted[${2:-$(realpath -s -- "$1")}]=$folder
}

cache=${AEBENCH_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/aebench}
mkdir -p -- "$cache/container-steps" "$cache/container-tools" "$cache/pdk" "${OUT:-runs}"
mount "$cache/container-steps" /cache/steps
mount "$cache/container-tools" /cache/on-demand
mount "$cache/pdk" /cache/pdk
mount "$(pwd -P)"
mount "${OUT:-runs}"
for file in "${DESIGN:-}" "${DESIGN:+${DESIGN%@*}}" "${STUDY:-}" "${TECH:-}"; do
  if [[ -e $file ]]; then
    [[ -d $file ]] || file=$(dirname -- "$file")
    # A manifest may name sources anywhere in its repository.
    mount "$(git -C "$file" rev-parse --show-toplevel 2>/dev/null || echo "$file")"
  fi
done
if [[ -n ${PDK_ROOT:-} ]]; then
  mount "$PDK_ROOT" /pdk
  flags+=(--env PDK_ROOT=/pdk)
fi
for place in "${!mounted[@]}"; do
  flags+=(--volume "${mounted[$place]}:$place")
done

flags+=(--user "$(id -u):$(id -g)")
if [[ $("${engine[@]}" --version) == podman* && $(id -u) != 0 ]]; then
  flags+=(--userns keep-id)
elif [[ $("${engine[@]}" info) == *rootless* && $("${engine[@]}" --version) == Docker* ]]; then
  flags+=(--user 0:0) # Under rootless Docker, that is the caller.
fi
[[ ! -t 2 ]] || flags+=(--tty)
exec "${engine[@]}" run --rm "${flags[@]}" --workdir "$(pwd -P)" \
  --env "AEBENCH_CONTAINER_IMAGE=sha256:${id#sha256:}" "$image" "$@"
