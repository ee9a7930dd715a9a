# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the actions on the wheelhouse share."""

from __future__ import annotations

from typing import Any, ClassVar

from ansible.plugins.action import ActionBase

from ..module_utils.redact import redact
from .model.plan import Plan
from .transfer import TransferError
from .untagged import untagged
from .wheelhouse import Wheelhouse, WheelhouseError


class WheelhouseAction(ActionBase):
    """Works on the wheelhouse of `torchyard_plan`. The plan is no argument, since it can hold passwords."""

    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {}

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        self.variables = task_vars or {}
        self.plan: Plan = untagged(self._templar.template(self.variables["torchyard_plan"]))
        self.wheelhouse = Wheelhouse.of(self.plan["site"])
        arguments = untagged(self.validate_argument_spec(self.OPTIONS)[1])
        try:
            return self.act(arguments)
        except (WheelhouseError, TransferError) as error:
            return {"failed": True, "msg": redact(str(error))}
        except OSError as error:
            return {
                "failed": True,
                "msg": f"Cannot use the wheelhouse: {error}. Fix that, or set torchyard_wheelhouse.",
            }

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError
