# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: show
short_description: Print the summary of a run
version_added: 0.2.0
description:
  - Ansible prints a line of its own after every task, but not after C(meta). So this filter goes into the condition of
    the C(end_play) that ends a run, and only the recap follows the summary.
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: The text to print., type: str, required: true}
"""

EXAMPLES = r"""
- name: End with the summary
  ansible.builtin.meta: end_play
  when: report.summary | torchyard.gpu.show
"""

RETURN = r"""
_value: {description: Always true., type: bool}
"""

from typing import Callable

from ..plugin_utils.report import layout


def show(text: str) -> bool:
    layout.show(text)
    return True


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"show": show}
