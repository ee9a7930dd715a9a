---
- name: jupyter | Install JupyterLab in a container that has none
  ansible.builtin.command:
    argv: >-
      {{ ['docker', 'exec', '--user=0', '--env=HOME=/root', '--env=PIP_BREAK_SYSTEM_PACKAGES=1']
         + __gpu_container_download_env | map('regex_replace', '^', '--env=')
         + [gpu_container_name, 'sh', '-c', __gpu_container_script] }}
  # By name, so that a password shows in no command line. The CA bundle is a path that only the host has.
  environment: "{{ torchyard_plan.site.download_env }}"
  vars:
    __gpu_container_download_env: "{{ torchyard_plan.site.download_env | select('search', '(?i)proxy|index|trusted') }}"
    # pip cannot upgrade a package of the image's distribution, but it can put its own in front.
    __gpu_container_script: >-
      python=$(command -v python || echo python3);
      add() { "$python" -m pip install --quiet "$@" jupyterlab; };
      "$python" -c 'import jupyterlab' 2>/dev/null || { { add || add --ignore-installed; } && echo installed; }
  register: __gpu_container_jupyter
  changed_when: "'installed' in __gpu_container_jupyter.stdout_lines | default([])"

- name: jupyter | See that it answers, and turns away who has no token
  ansible.builtin.uri:
    url: http://127.0.0.1:{{ __gpu_container_port }}/api/contents
    status_code: 403
    use_proxy: false
  register: __gpu_container_answer
  until: __gpu_container_answer is succeeded
  retries: 30
  delay: 3
