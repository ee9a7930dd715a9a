---
- name: find_image | Ask Podman for the image, and look for Apptainer
  ansible.builtin.command:
    argv: [sh, -c, 'command -v apptainer; podman image exists "$1"', sh, "{{ inside_image_name }}:{{ __deploy_target.release.id }}"]
    expand_argument_vars: false
  become: "{{ torchyard_plan.site.become }}"
  check_mode: false
  changed_when: false
  failed_when: __inside_found.rc not in [0, 1, 127] or 'module_stderr' in __inside_found
  register: __inside_found

- name: find_image | Note what the host has
  ansible.builtin.set_fact:
    __inside_image: "{{ inside_image_name }}:{{ __deploy_target.release.id }}"
    __inside_has_image: "{{ __inside_found.rc == 0 }}"
    __inside_file: "{{ inside_image_dir ~ '/' ~ __deploy_target.release.id ~ '.sif' if __inside_found.stdout else none }}"
