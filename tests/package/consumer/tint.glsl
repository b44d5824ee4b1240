const vec4 tint = vec4(1.0, 0.5, 0.0, 1.0);
