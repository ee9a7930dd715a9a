---
- name: image | Say what a real run would bake
  ansible.builtin.debug:
    msg: The image {{ __inside_image }} would be baked, verified and tagged.
  changed_when: true
  when: ansible_check_mode and not __inside_has_image

- name: image | Make the image and its file
  become: "{{ torchyard_plan.site.become }}"
  when: not ansible_check_mode
  vars:
    # Its files have passed the whole verification on the host. This shows that the image alone can load them.
    __inside_request:
      id: "{{ __inside_image }}"
      method: "{{ torchyard_plan.method }}"
      backend: "{{ torchyard_plan.backend }}"
      path: "{{ __deploy_target.path }}"
      versions: "{{ __deploy_target.release.versions }}"
      extensions: "{{ __deploy_target.release.extensions | default({}) }}"
  module_defaults:
    torchyard.gpu.inside_image:
      work_dir: "{{ torchyard_plan.site.work_dir }}"
    ansible.builtin.command:
      expand_argument_vars: false
  block:
    - name: image | Bake it
      torchyard.gpu.inside_image:
        step: bake
        prefix: "{{ torchyard_plan.site.prefix }}"
        target: "{{ __deploy_target }}"
      when: not __inside_has_image
      register: __inside_baked

    - name: image | Verify it
      torchyard.gpu.release_verify:
        entry: [podman, run, --pull=never, --rm, --interactive, --network=host, "{{ __inside_baked.id | default(__inside_image) }}"]
        request: "{{ __inside_request }}"
        mode: build_only
      register: __inside_verified

    - name: image | Tag it
      ansible.builtin.command:
        argv: [podman, tag, "{{ __inside_baked.id }}", "{{ __inside_verified.verified }}"] # a lost host has no record
      when: not __inside_has_image
      changed_when: true

    - name: image | Look for its Apptainer file
      ansible.builtin.stat:
        path: "{{ __inside_file }}"
        get_checksum: false
      when: __inside_file is truthy
      register: __inside_old_file

    - name: image | Make that file
      when: __inside_file is truthy and not __inside_old_file.stat.exists
      block:
        - name: image | Convert the image
          torchyard.gpu.inside_image:
            step: convert
            image: "{{ __inside_image }}"
            file: "{{ __inside_file }}.unverified"

        # Without root, as it will be used. Unpacked, since mounting it would need FUSE or a loop device.
        - name: image | Verify the file
          torchyard.gpu.release_verify:
            entry: [runuser, -u, nobody, --, apptainer, --silent, exec, --cleanenv, --no-home, --unsquash, "{{ __inside_file }}.unverified"]
            request: "{{ __inside_request }}"
            mode: build_only
          environment:
            APPTAINER_TMPDIR: /var/tmp
          register: __inside_file_verified

        - name: image | Give it its name
          ansible.builtin.command:
            argv: [mv, --, "{{ __inside_file }}.unverified", "{{ __inside_file }}"]
          when: __inside_file_verified.verified == __inside_image
          changed_when: true

    - name: image | Clear up
      ansible.builtin.import_tasks: clear.yml

    # The play goes on without a lost host, which could have missed the tag or the file's name.
    - name: image | See that both are there
      ansible.builtin.command:
        argv: [sh, -c, 'podman image exists "$1" && { test -z "$2" || test -f "$2"; }', sh, "{{ __inside_image }}", "{{ __inside_file or '' }}"]
      changed_when: false
      register: __inside_last

    - name: image | Give up on a host that was lost on the way
      ansible.builtin.fail:
        msg: The host was lost while its image was made. Run this playbook again.
      when: __inside_last is unreachable

- name: image | Record the result
  ansible.builtin.set_fact:
    __torchyard_outcome:
      status: "{{ 'planned' if ansible_check_mode else deploy_outcome.status | default('built') }}"
      reason: >-
        {{ 'Its image would be' if ansible_check_mode else 'Its image is' }} {{ __inside_image }}{{
        ', and its Apptainer file is ' ~ __inside_file if __inside_file else '' }}.
      verification: "{{ [] if ansible_check_mode else deploy_outcome.verification | default(__inside_verified.verification) }}"
      wheels: "{{ __deploy_target.release.wheels }}"
      image: {name: "{{ __inside_image }}", file: "{{ __inside_file }}"}
