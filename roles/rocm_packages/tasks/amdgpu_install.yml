---
# From AMD's signed driver repository: the same package as the loose download, which has no signature.
- name: amdgpu_install | Install the installer
  torchyard.gpu.os_packages:
    name: [amdgpu-install]
  register: __rocm_packages_installer

# They know no mirror, and apt stops at a second entry for a source that rocm_repo has added.
- name: amdgpu_install | Disable the repository files that came with it
  ansible.builtin.command:
    argv: [mv, "{{ item }}", "{{ item }}.torchyard.disabled"]
    removes: "{{ item }}"
  loop: "{{ __rocm_packages_installer_repositories[torchyard_plan.os.family] }}"
  when: "'amdgpu-install' in __rocm_packages_installer.added"

- name: amdgpu_install | Look which use cases are installed
  ansible.builtin.stat:
    path: "{{ __rocm_packages_usecase_stamp }}{{ item }}"
  loop: "{{ __rocm_packages_usecases }}"
  register: __rocm_packages_stamps

- name: amdgpu_install | Install the missing use cases
  when: __rocm_packages_stamps.results | rejectattr('stat.exists') | length > 0
  block:
    - name: amdgpu_install | Run the installer
      ansible.builtin.command:
        argv: "{{ __rocm_packages_installer_argv }}"
      environment:
        DEBIAN_FRONTEND: noninteractive
      changed_when: true

    - name: amdgpu_install | Record the use cases
      ansible.builtin.copy:
        dest: "{{ __rocm_packages_usecase_stamp }}{{ item }}"
        content: ""
        mode: "0644"
      loop: "{{ __rocm_packages_usecases }}"
      when: not ansible_check_mode
