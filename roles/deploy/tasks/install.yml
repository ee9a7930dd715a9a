---
- name: install | Install the libraries that the wheels link to
  torchyard.gpu.os_packages:
    name: "{{ __deploy_contents.system_packages }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  when: torchyard_plan.site.system_packages and __deploy_contents.system_packages | length > 0

- name: install | Install the parts of the toolkit that they link to
  torchyard.gpu.os_packages:
    name: "{{ __deploy_contents.toolkit_packages }}"
    purpose: toolkit
    hold: "{{ rocm_packages_hold | default(true) | torchyard.gpu.switch if torchyard_plan.backend == 'rocm' else omit }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  when: torchyard_plan.site.system_packages and __deploy_contents.toolkit_packages | length > 0

- name: install | Provide the release
  vars:
    # Not among the defaults, which Ansible works out for every task of the block.
    __deploy_texts: "{{ lookup('ansible.builtin.template', 'files.j2', template_vars=__deploy_target) | from_json }}"
  module_defaults:
    torchyard.gpu.release_install:
      prefix: "{{ torchyard_plan.site.prefix }}"
      work_dir: "{{ torchyard_plan.site.work_dir }}"
      owner: "{{ __deploy_target.release.owner }}"
      release_name: "{{ __deploy_target.name | default(omit, true) }}"
      release: "{{ __deploy_target.release }}"
      switch: "{{ __deploy_target.switches }}"
      shared: "{{ torchyard_plan.site.shared_prefix }}"
  block:
    - name: install | Look for the release, and repair its own files
      torchyard.gpu.release_install:
        texts: "{{ __deploy_texts }}"
      register: __deploy_found

    # To the local disk: root may be unable to write to the prefix.
    - name: install | Send the wheels
      torchyard.gpu.send_files:
        files: "{{ __deploy_contents.files }}"
        dest: "{{ torchyard_plan.site.work_dir }}/torchyard-incoming/{{ 1000000000000 | random }}"
      when: not __deploy_found.present
      register: __deploy_sent

    - name: install | Install the release
      torchyard.gpu.release_install:
        texts: "{{ __deploy_texts }}"
        directory: "{{ __deploy_sent.dest }}"
        files: "{{ __deploy_contents.files | items2dict(key_name='name', value_name='sha256') }}"
      when: not __deploy_found.present
