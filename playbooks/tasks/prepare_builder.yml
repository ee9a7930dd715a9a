---
- name: prepare_builder | Refuse to run without the stages before
  ansible.builtin.fail:
    msg: This playbook is a stage of torchyard.gpu.build. To prepare hosts and no more, run that with --tags prepare.
  when: __torchyard_fleet is undefined

- name: prepare_builder | Pass over a host of another family, or that does not build
  ansible.builtin.meta: end_host
  when: >-
    torchyard_plan is undefined or __torchyard_outcome is defined
    or torchyard_plan.os.family != __torchyard_family or not torchyard_plan.builds

- name: prepare_builder | Take the builder out of service, and prepare it
  block:
    - name: prepare_builder | Run the hook that comes before
      ansible.builtin.include_tasks: before.yml
      when: (__torchyard_settings.settings.before or __torchyard_settings.settings.after) is truthy

    - name: prepare_builder | Provide the toolkit, the compiler and Python
      ansible.builtin.include_tasks: prepare.yml
      when: __torchyard_outcome is undefined
  rescue:
    - name: prepare_builder | Record the failure
      ansible.builtin.include_tasks: record_failure.yml
      vars:
        __torchyard_stage: prepare
