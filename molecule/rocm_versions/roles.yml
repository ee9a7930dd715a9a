---
- name: Run both ROCm roles with the test's variables
  hosts: gpu_hosts
  gather_facts: false
  roles:
    - torchyard.gpu.rocm_repo
    - torchyard.gpu.rocm_packages
  post_tasks:
    - name: Show the outputs
      ansible.builtin.debug:
        msg: "{{ [rocm_packages_todo, rocm_packages_build_env] }}"
