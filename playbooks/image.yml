---
# Bakes each build of the wheelhouse into an image, on one of its hosts. What the hosts have deployed is left alone.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: image
    __torchyard_may_change: true
    torchyard_prefix: /opt/torchyard-image
    torchyard_work_dir: /var/lib/torchyard-image
    torchyard_user: root
    torchyard_shared_prefix: false
    torchyard_release_name: null
    torchyard_switch: true

- name: Plan
  ansible.builtin.import_playbook: stages/plan.yml
  vars:
    __torchyard_playbook: image

- name: Bake
  ansible.builtin.import_playbook: stages/bake.yml

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: image
