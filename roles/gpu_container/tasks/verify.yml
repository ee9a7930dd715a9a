---
- name: verify | Verify the container as its user
  ansible.builtin.include_role:
    name: torchyard.gpu.deploy
    tasks_from: verify_container
    apply:
      become: "{{ __gpu_container_become }}"
  vars:
    deploy_container:
      entry: [docker, exec, --interactive, "{{ gpu_container_name }}"]
      image: "{{ torchyard_plan.image | default(gpu_container_name) }}"
      backend: >-
        {{ torchyard_plan.backend
           | default(__torchyard_host.gpu.backend if __torchyard_settings.settings.backend == 'auto' else __torchyard_settings.settings.backend) }}

- name: verify | Say how to use it
  ansible.builtin.set_fact:
    gpu_container_outcome: "{{ deploy_outcome | combine({'container': __gpu_container_usage}) }}"
  vars:
    __gpu_container_usage:
      name: "{{ gpu_container_name }}"
      enter: docker exec -it {{ gpu_container_name }} bash
      jupyter: >-
        {{ 'http://127.0.0.1:' ~ __gpu_container_port ~ '/, with the token in ' ~ __gpu_container_token if __gpu_container_port else none }}
