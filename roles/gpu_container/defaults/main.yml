---
gpu_container_name: torchyard
gpu_container_data: ~/data
gpu_container_install_engine: false
gpu_container_image_gb: 30
gpu_container_shm_size: 8g
gpu_container_host_network: false
gpu_container_jupyter_port: 0
gpu_container_options: []
