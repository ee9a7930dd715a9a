---
__gpu_container_owner: "{{ __torchyard_host.owner }}"
__gpu_container_become: "{{ torchyard_plan.site.become | default(__torchyard_inspection.needs_become) }}"
__gpu_container_label: torchyard.made-from
__gpu_container_engine_packages: >-
  {{ ['docker.io'] + (['docker-cli'] if torchyard_plan.os.name == 'debian' and torchyard_plan.os.major >= 13 else [])
     if torchyard_plan.os.family == 'apt' else ['docker'] if torchyard_plan.os.major == 7 else ['podman-docker'] }}
__gpu_container_data: "{{ gpu_container_data | regex_replace('^~(?=/)', __gpu_container_owner.home) }}"
__gpu_container_token: "{{ __torchyard_host.work_dir.path }}/{{ gpu_container_name }}.jupyter-token"
__gpu_container_port: "{{ gpu_container_jupyter_port | int }}"
__gpu_container_existing: "{{ __gpu_container_inspected.stdout | from_json | first if __gpu_container_inspected.rc == 0 else none }}"
__gpu_container_made_from: "{{ (__gpu_container_existing.Config.Labels or {})[__gpu_container_label] | default(none) }}"

__gpu_container_nodes: "{{ __gpu_container_devices.files | selectattr('path', 'match', '/dev/(kfd|dri/[^/]+)$') }}"
__gpu_container_gpu_options:
  cpu: []
  cuda: [--gpus=all]
  # By number: the image's groups video and render, if it has them, have other numbers than the host's.
  rocm: >-
    {{ __gpu_container_nodes | map(attribute='path') | sort | map('regex_replace', '^', '--device=')
       + __gpu_container_nodes | map(attribute='gid') | select | unique | sort | map('string') | map('regex_replace', '^', '--group-add=') }}
__gpu_container_variables: >-
  {{ {'HOME': '/data', 'USER': __gpu_container_owner.name}
     | combine({'HSA_OVERRIDE_GFX_VERSION': torchyard_plan.hsa_override} if torchyard_plan.hsa_override else {},
               {'ROCR_VISIBLE_DEVICES': torchyard_plan.visible_devices | join(',')} if torchyard_plan.visible_devices else {}) }}
__gpu_container_options: >-
  {{ ['--init', '--user=' ~ __gpu_container_owner.uid ~ ':' ~ __gpu_container_ids.stdout, '--shm-size=' ~ gpu_container_shm_size,
      '--volume=' ~ __gpu_container_data ~ ':/data', '--workdir=/data', '--entrypoint=']
     + __gpu_container_variables.items() | map('join', '=') | map('regex_replace', '^', '--env=')
     + __gpu_container_gpu_options[torchyard_plan.backend]
     + (['--network=host'] if gpu_container_host_network | bool else []) + gpu_container_options }}

# It waits until the role has installed JupyterLab, in an image that has none.
__gpu_container_jupyter_script: >-
  python=$(command -v python || echo python3);
  until "$python" -c 'import jupyterlab' 2>/dev/null; do sleep 2; done;
  exec "$python" -m jupyterlab --no-browser --allow-root --port-retries=0 "$@"
__gpu_container_jupyter_options: >-
  {{ ['--volume=' ~ __gpu_container_token ~ ':/run/jupyter-token:ro', '--env=JUPYTER_TOKEN_FILE=/run/jupyter-token']
     + ([] if gpu_container_host_network | bool else ['--publish=127.0.0.1:{0}:{0}'.format(__gpu_container_port)]) }}
__gpu_container_command: >-
  {{ ['sh', '-c', __gpu_container_jupyter_script, 'jupyter', '--port=' ~ __gpu_container_port,
      '--ip=' ~ ('127.0.0.1' if gpu_container_host_network | bool else '0.0.0.0')]
     if __gpu_container_port else ['sleep', 'infinity'] }}
__gpu_container_arguments: >-
  {{ __gpu_container_options + (__gpu_container_jupyter_options if __gpu_container_port else [])
     + [torchyard_plan.image] + __gpu_container_command }}
__gpu_container_digest: "{{ ([__gpu_container_image.stdout, __gpu_container_arguments] | to_json | hash('sha256'))[:16] }}"
