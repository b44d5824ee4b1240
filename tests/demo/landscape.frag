#version 450
#pragma shader_stage(fragment)
// Marches rays over the height map that terrain.asm made: peaks at sunset, mirrored in a lake.

layout(binding = 384) readonly buffer Terrain { float heights[]; };
layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 color;

const int size = 1024;
const float horizon = 900.0;
const vec3 eye = vec3(0.0, 5.0, 0.0);
const vec2 origin = vec2(300.0, 200.0);
const vec3 sun = normalize(vec3(0.95, 0.2, 0.1));
const vec3 sunlight = vec3(3.4, 1.75, 0.85);

float stored(ivec2 cell)
{
    cell &= size - 1;
    return heights[cell.y * size + cell.x];
}

float relief(vec2 place)
{
    ivec2 cell = ivec2(floor(place));
    vec2 part = fract(place);
    return mix(mix(stored(cell), stored(cell + ivec2(1, 0)), part.x),
               mix(stored(cell + ivec2(0, 1)), stored(cell + 1), part.x), part.y);
}

// The ground sinks towards the viewer, which makes room for the lake.
float ground(vec2 place)
{
    float shore = smoothstep(40.0, 380.0, length(place * vec2(1.5, 1.0) - vec2(30.0, 40.0)));
    float height = relief(place * 0.9 + origin) + 0.03 * relief(mat2(0.8, 0.6, -0.6, 0.8) * place * 7.0);
    return height * (14.0 + 80.0 * shore) - 16.0 + 10.0 * shore;
}

float march(vec3 start, vec3 direction)
{
    float travelled = 1.0;
    for (int i = 0; i < 300; i++) {
        vec3 point = start + travelled * direction;
        float gap = point.y - ground(point.xz);
        if (gap < 0.0006 * travelled)
            return travelled + 0.4 * gap;
        if (travelled > horizon || point.y > 125.0)
            return horizon;
        travelled += 0.35 * gap + 0.0003 * travelled;
    }
    return travelled;
}

float shadow(vec3 point)
{
    float light = 1.0;
    for (float travelled = 2.0; travelled < 260.0; travelled *= 1.2) {
        vec3 probe = point + travelled * sun;
        light = min(light, 14.0 * (probe.y + 0.4 - ground(probe.xz)) / travelled);
    }
    return smoothstep(0.0, 1.0, light);
}

vec3 haze(vec3 direction)
{
    float glow = 0.55 + 0.55 * dot(direction, sun);
    vec3 low = mix(vec3(0.36, 0.33, 0.52), vec3(1.7, 0.7, 0.25), glow * glow * glow);
    return mix(vec3(0.04, 0.12, 0.36), low, exp(-4.5 * max(direction.y, 0.0)));
}

vec3 sky(vec3 direction)
{
    vec2 place = direction.xz / (direction.y + 0.12) * vec2(75.0, 130.0);
    float density = 0.6 * relief(place + 512.0) + 0.4 * relief(mat2(0.8, 0.6, -0.6, 0.8) * place * 2.3);
    float glow = 0.5 + 0.5 * dot(direction, sun);
    vec3 cloud = mix(vec3(0.65, 0.32, 0.42), vec3(2.4, 1.0, 0.45), glow * glow * glow);
    return mix(haze(direction), cloud, 0.8 * smoothstep(0.35, 0.85, density));
}

vec3 rock(vec3 point)
{
    const vec2 side = vec2(0.3, 0.0);
    vec3 normal = normalize(vec3(ground(point.xz - side) - ground(point.xz + side), 2.0 * side.x,
                                 ground(point.xz - side.yx) - ground(point.xz + side.yx)));
    float grain = relief(point.xz * 37.0);
    vec3 albedo = mix(vec3(0.09, 0.075, 0.075), vec3(0.22, 0.16, 0.12), grain);
    albedo = mix(albedo, vec3(0.035, 0.075, 0.025) * (0.4 + grain),
                 (1.0 - smoothstep(8.0, 30.0, point.y)) * smoothstep(0.35, 0.7, normal.y));
    albedo = mix(albedo, vec3(0.8, 0.82, 0.88),
                 smoothstep(26.0, 56.0, point.y + 12.0 * grain) * smoothstep(0.35, 0.6, normal.y));
    return albedo * (sunlight * max(dot(normal, sun), 0.0) * shadow(point) +
                     vec3(0.16, 0.23, 0.42) * (0.6 + 0.6 * normal.y));
}

vec3 view(vec3 start, vec3 direction, float travelled)
{
    if (travelled >= horizon)
        return sky(direction);
    vec3 point = start + travelled * direction;
    float mist = 1.0 - exp(-distance(point, eye) * (0.00015 + 0.0005 * exp(-0.1 * point.y)));
    return mix(rock(point), haze(direction), mist);
}

vec3 trace(vec2 pixel)
{
    vec3 start = eye;
    vec3 direction = normalize(vec3(pixel.x, pixel.y + 0.18, 2.7));
    float travelled = march(start, direction);
    float to_water = direction.y < 0.0 ? -eye.y / direction.y : horizon;
    float reflected = 1.0;
    if (to_water < travelled) {
        start += to_water * direction;
        vec2 wave = start.xz * vec2(18.0, 60.0);
        vec2 slope = vec2(relief(wave), relief(wave + 400.0)) - 0.55;
        direction = reflect(direction, normalize(vec3(slope.x, 70.0 + to_water, slope.y)));
        direction.y = abs(direction.y);
        reflected = 0.4 + 0.5 * pow(1.0 - direction.y, 5.0);
        travelled = march(start, direction);
    }
    return mix(vec3(0.004, 0.02, 0.035), view(start, direction, travelled), reflected);
}

void main()
{
    vec2 pixel = fwidth(screen);
    vec3 light = vec3(0.0);
    for (int i = 0; i < 2; i++)
        light += 1.0 - exp(-1.5 * trace(screen + pixel * (0.5 * i - 0.25)));
    color = vec4(pow(light / 2.0, vec3(1.0 / 1.9)), 1.0);
}
