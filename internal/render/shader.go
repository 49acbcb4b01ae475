package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Fills, glyphs and images are all a premultiplied texture times a colour.
const (
	vertexShader = `#version 410 core
layout(location = 0) in vec4 rect;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 color;
uniform vec2 size;
out vec2 place;
flat out vec4 tint;
void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	vec2 pixel = mix(rect.xy, rect.zw, corner);
	gl_Position = vec4(pixel / size * vec2(2, -2) + vec2(-1, 1), 0, 1);
	place = mix(source.xy, source.zw, corner);
	tint = vec4(color.rgb * color.a, color.a);
}`
	fragmentShader = `#version 410 core
uniform sampler2D picture;
in vec2 place;
flat in vec4 tint;
layout(location = 0) out vec4 result;
void main() { result = texture(picture, place) * tint; }`
)

func linkProgram() (uint32, error) {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertexShader, gl.FRAGMENT_SHADER: fragmentShader} {
		shader := gl.CreateShader(kind)
		defer gl.DeleteShader(shader)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		if err := check(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
			return 0, err
		}
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	return program, check(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
}

// check returns the driver's complaint about a shader or a program, on one line.
func check(object, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(object, status, &ok); ok != gl.FALSE {
		return nil
	}
	text := make([]byte, 1024)
	log(object, int32(len(text)), &length, &text[0])
	return fmt.Errorf("the OpenGL driver refused our shader: %s", strings.Join(strings.Fields(string(text[:length])), " "))
}
