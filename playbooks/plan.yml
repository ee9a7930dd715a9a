---
# Says what a build would do. Changes nothing, and needs neither root nor the internet.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: plan

- name: Plan
  ansible.builtin.import_playbook: stages/plan.yml
  vars:
    __torchyard_playbook: plan

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: plan
