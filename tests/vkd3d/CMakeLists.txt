# The vkd3d adapter, under real Direct3D 12 programs.
