# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing on Debian and Ubuntu.

# A linker, Vulkan with Mesa's drivers (lavapipe among them), and the libraries that a window needs.
# shellcheck disable=SC2034
GAME_PACKAGES=(gcc libc6-dev libvulkan1 mesa-vulkan-drivers libx11-6 libx11-xcb1 libxcursor1 libxi6
  libxkbcommon0 libxkbcommon-x11-0 libwayland-client0 libfontconfig1)

install_missing() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || {
      echo "There is no sudo here: install those packages as root, and run this again." >&2
      return 1
    }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
