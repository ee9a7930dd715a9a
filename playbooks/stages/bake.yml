---
- name: Bake an image of each build
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Bake on this host
      when: torchyard_plan is defined and __torchyard_outcome is undefined
      block:
        - name: Describe the release
          ansible.builtin.import_role:
            name: torchyard.gpu.deploy
            tasks_from: describe

        - name: Look for its image
          ansible.builtin.include_role:
            name: torchyard.gpu.inside
            tasks_from: find_image

        - name: Install the release in a bare system
          when: not __inside_has_image and not ansible_check_mode
          block:
            - name: Clear away what an interrupted run has left
              ansible.builtin.include_role:
                name: torchyard.gpu.inside
                tasks_from: clear

            - name: Go into a container of the system
              ansible.builtin.include_role:
                name: torchyard.gpu.inside

            - name: Provide the toolkit and Python
              ansible.builtin.include_tasks: ../tasks/prepare.yml

            - name: Install and verify the release
              ansible.builtin.include_role:
                name: torchyard.gpu.deploy

        - name: Make what is missing of the image and its Apptainer file
          ansible.builtin.include_role:
            name: torchyard.gpu.inside
            tasks_from: image
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: image
