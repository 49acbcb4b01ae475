package kit

import (
	"strings"

	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/uni"
)

// Wrap breaks text into lines no wider than width: at a space where it can,
// and otherwise between clusters.
func (s *Style) Wrap(text string, font scene.Font, width int) []string {
	var lines []string
	for text != "" {
		end := s.fitting(text, font, width)
		if space := strings.LastIndexByte(text[:min(end+1, len(text))], ' '); end < len(text) && space > 0 {
			end = space
		}
		lines = append(lines, text[:end])
		text = strings.TrimPrefix(text[end:], " ")
	}
	return lines
}

// fitting returns how many bytes of text fit in width, and at least one cluster's.
func (s *Style) fitting(text string, font scene.Font, width int) int {
	end, _ := uni.FirstCluster(text)
	for used := s.TextWidth(text[:end], font); end < len(text); {
		size, _ := uni.FirstCluster(text[end:])
		used += s.TextWidth(text[end:end+size], font)
		if used > width {
			break
		}
		end += size
	}
	return end
}
