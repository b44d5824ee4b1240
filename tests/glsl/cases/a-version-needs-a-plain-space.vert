#version 450 // SCL-2020 not the character U+00A0
