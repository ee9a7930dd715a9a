# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The options that the modules for releases share."""

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  prefix:
    description: The directory of the releases.
    type: path
    required: true
  work_dir:
    description: The host's own work directory.
    type: path
    required: true
  owner:
    description: Who owns the releases. Files are written as this user, so the prefix may be on NFS that squashes root.
    type: str
    required: true
  release_name:
    description: The line of releases. By default the one without a name.
    type: str
"""
