---
# Not a dependency, since the entry points for verify, rollback and remove need no plan.
- name: Plan this host if the role runs alone
  ansible.builtin.include_role:
    name: torchyard.gpu.torchyard
  vars:
    __torchyard_for_role: deploy
  when: __torchyard_fleet is undefined

- name: Refuse a method that has no release
  ansible.builtin.fail:
    msg: The method container has no release to deploy. Run the playbook torchyard.gpu.build.
  when: torchyard_plan.method == 'container'

- name: Describe the planned release
  ansible.builtin.include_tasks: describe.yml
  when: not __deploy_contents.present | default(false)

- name: Name a missing build
  ansible.builtin.fail:
    msg: >-
      The wheelhouse has no wheels for key {{ torchyard_plan.key }}. Run the playbook with its build stage{{
      '' if torchyard_plan.method == 'prebuilt' else ', or the roles pytorch_build and torchvision_build first' }}.
  when: not __deploy_contents.present and not ansible_check_mode

- name: Say that a release would be installed
  ansible.builtin.debug:
    msg: >-
      A release of torch {{ torchyard_plan.torch }} would be installed under {{ __torchyard_host | torchyard.gpu.line_path }},
      verified, and made current.
  changed_when: true
  when: ansible_check_mode

- name: Deploy the release
  become: "{{ torchyard_plan.site.become }}"
  when: not ansible_check_mode
  block:
    - name: Install the release
      ansible.builtin.import_tasks: install.yml

    # From here on the release is used as its users use it, from the host.
    - name: Come out of the container
      ansible.builtin.include_role:
        name: torchyard.gpu.inside
        tasks_from: finish
      when: torchyard_plan.inside is truthy

    - name: Verify the release
      ansible.builtin.import_tasks: verify.yml

    - name: Switch to the release
      ansible.builtin.import_tasks: switch.yml
      when: not __deploy_target.develops

    - name: Enter the release as its users will
      ansible.builtin.import_tasks: verify_entrances.yml
      when: __deploy_target.switches and not __deploy_target.develops
