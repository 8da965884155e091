/** All that a cabinet's system holds, beside vpcab. */
export const SYSTEM_PACKAGES = [
  ...[
    'linux-image-amd64',
    'dracut',
    'zstd',
    'systemd-cryptsetup',
    'dmsetup',
    'e2fsprogs',
    'dosfstools',
    'mount',
    'fdisk',
  ],
  ...['firmware-intel-graphics', 'firmware-amd-graphics'],
  // systemd-container has systemd-sysupdate, which checks signatures with gpg. systemd-boot has systemd-bless-boot.
  ...['systemd-sysv', 'systemd-repart', 'systemd-container', 'systemd-boot', 'gpg', 'gpgv'],
  ...['udev', 'dbus', 'libpam-systemd', 'adduser', 'tzdata', 'nodejs', 'alsa-utils'],
  ...['cage', 'kanshi', 'xwayland', 'libgl1-mesa-dri', 'libgbm1', 'libnss3', 'libgtk-3-0t64', 'libasound2t64'],
];

/** What makes the disk. These stay out of the cabinet. */
export const TOOL_PACKAGES = [
  ...['systemd-repart', 'systemd-ukify', 'systemd-boot-efi'],
  ...['erofs-utils', 'cryptsetup-bin', 'dosfstools', 'mtools', 'zstd'],
];
