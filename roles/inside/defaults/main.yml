---
inside_images: {}
inside_pull: true
inside_image_name: localhost/pytorch
inside_image_dir: /var/lib/torchyard-images
