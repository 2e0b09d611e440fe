# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: finds the checkout and Rust, and installs missing system packages.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

if ! command -v cargo >/dev/null; then
  # A shell opened before Rust was installed does not have it on its path yet.
  PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  command -v cargo >/dev/null || { echo "Wobbot needs Rust: see https://rustup.rs" >&2; exit 1; }
fi

build_packages=(gcc libc6-dev)
# The game loads these as it starts, so it builds without their headers.
play_packages=(
  "${build_packages[@]}"
  libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0
  libwayland-client0 libvulkan1 mesa-vulkan-drivers
)

is_installed() {
  [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs those of the named Debian packages that are missing, saying so first.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    if [[ $OSTYPE == linux* ]]; then
      echo "This is not Debian or Ubuntu. If what follows fails, install your system's: $*" >&2
    fi
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Missing packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "Install them as root, and try again." >&2; exit 1; }
    as_root=(sudo)
  fi
  echo "Installing them with ${as_root[*]:+sudo }apt-get." >&2
  local apt_get=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  # Standard input and output belong to the game. One stale source need not stop the install.
  "${apt_get[@]}" update </dev/null >&2 || true
  "${apt_get[@]}" install --no-install-recommends "${missing[@]}" </dev/null >&2
}
