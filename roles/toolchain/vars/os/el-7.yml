---
__toolchain_system_gcc: 4
__toolchain_collection_prefix: devtoolset
# The stock git 1.8 has neither -C nor parallel submodule fetches.
__toolchain_git_packages: [rh-git227-git]
__toolchain_git_collection: /opt/rh/rh-git227
# Its libwebp is too old for any torchvision that reads WebP.
__toolchain_codec_packages: [libjpeg-turbo-devel, libpng-devel]
