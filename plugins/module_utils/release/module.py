# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the modules for releases share."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, Callable, Mapping

from ansible.module_utils.basic import AnsibleModule

from ..stored import StoredError
from .prefix import Prefix, ReleaseError

Work = Callable[[Mapping[str, Any], Prefix, Path, bool], Mapping[str, Any]]


def run(work: Work, options: Mapping[str, Any], supports_check_mode: bool = True) -> None:
    """`work` takes the parameters, the prefix, the work directory and whether this is a dry run."""
    shared = {
        "prefix": {"type": "path", "required": True},
        "work_dir": {"type": "path", "required": True},
        "owner": {"type": "str", "required": True},
        "release_name": {"type": "str"},
    }
    module = AnsibleModule(argument_spec={**shared, **options}, supports_check_mode=supports_check_mode)
    params = module.params
    os.umask(0o022)
    try:
        prefix = Prefix(params["prefix"], params["owner"], params["release_name"])
        result = work(params, prefix, Path(params["work_dir"]), module.check_mode)
    except (ReleaseError, StoredError) as error:
        module.fail_json(msg=str(error))
    except OSError as error:
        module.fail_json(msg=f"{error}. Check the disk and the permissions of {params['owner']} there, and run again.")
    for path in result.get("set_aside", []):
        module.warn(f"A copy of the collection's files is now {path}. Delete it if it holds nothing that you need.")
    module.exit_json(**result)
