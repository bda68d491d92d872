// The room's shaders, in GLSL 1.20, which every system that MuJoCo runs on has.
// The renderer defines VERTEX or FRAGMENT, SHADOW for the shadow map, and TAPS.

#ifndef SHADOW
varying vec3 albedo, ambient, direct, shine, inShadowMap, inVolume;
varying vec4 surface; // texture coordinates, alpha, glow
#endif

#ifdef VERTEX
attribute vec3 position, normal, finish; // the finish is gloss, metal and glow
attribute vec4 color;
attribute vec2 uv;
uniform mat4 view, sunView;
uniform vec3 eye, sun, sunlight, skylight, volumeLow, volumeSize;
uniform float texel;

void main() {
#ifdef SHADOW
    gl_Position = sunView * vec4(position, 1.0);
#else
    gl_Position = view * vec4(position, 1.0);
    vec3 toEye = normalize(eye - position), mirrored = reflect(-toEye, normal);
    float facing = max(dot(normal, sun), 0.0);
    // Metal mirrors a bright ceiling, a dark horizon and a warm floor.
    float mirror = 0.72 + 0.45 * smoothstep(-0.1, 0.7, mirrored.z) + 0.25 * mirrored.x;
    albedo = color.rgb * color.rgb * mix(1.0, mirror, finish.y);
    vec3 bounced = skylight * vec3(0.86, 0.78, 0.68);
    ambient = mix(bounced, skylight, 0.55 + 0.45 * normal.z) * (1.0 + 0.16 * dot(normal, toEye));
    direct = sunlight * facing;
    float highlight = pow(max(dot(normal, normalize(sun + toEye)), 0.0), 36.0);
    float rim = pow(1.0 - max(dot(normal, toEye), 0.0), 4.0);
    shine = finish.x * (0.7 * highlight * sunlight + 0.16 * rim * skylight);
    inShadowMap = (sunView * vec4(position + normal * texel * 1.6, 1.0)).xyz * 0.5 + 0.5;
    inVolume = (position + normal * 0.1 - volumeLow) / volumeSize;
    surface = vec4(uv, color.a, finish.z);
#endif
}
#endif

#ifdef FRAGMENT
#ifdef SHADOW
void main() {}
#else
uniform sampler2D picture;
uniform sampler2DShadow shadows;
uniform sampler2D volume;
uniform vec3 atlas; // its columns and rows of tiles, and the levels that they hold
uniform float blur, sharpen, lamplight;

void main() {
    vec4 pattern = texture2D(picture, surface.xy, sharpen);
    vec3 at = clamp(inVolume, 0.01, 0.99);
    float height = at.z * atlas.z - 0.5, level = floor(height), row = floor((level + 0.5) / atlas.x);
    vec4 levels = texture2D(volume, (vec2(level - row * atlas.x, row) + at.xy) / atlas.xy);
    vec2 soft = mix(levels.rg, levels.ba, height - level); // openness and lamplight
    float sunny = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float turn = 2.4 * float(tap), away = blur * sqrt(float(tap) / float(TAPS));
        sunny += shadow2D(shadows, inShadowMap + vec3(cos(turn), sin(turn), -1.0) * away).r;
    }
    sunny /= float(TAPS);
    vec3 light = ambient * (0.22 + 0.78 * soft.r) + direct * sunny * (0.6 + 0.4 * soft.r);
    light += vec3(1.0, 0.66, 0.28) * soft.g * lamplight;
    vec3 linear = albedo * pattern.rgb * pattern.rgb * mix(light, vec3(1.0), surface.w);
    linear += shine * (0.3 + 0.7 * sunny);
    // Bright paint rolls off, and doesn't clip.
    vec3 over = clamp(linear - 0.62, 0.0, 1.1);
    linear -= (1.0 - surface.w) * 0.42 * over * over;
    gl_FragColor = vec4(sqrt(linear), surface.z * pattern.a);
}
#endif
#endif
