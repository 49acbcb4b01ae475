package cocoa

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEncodingsMatchSelectors(t *testing.T) {
	oneType := regexp.MustCompile(`\^?(` + regexp.QuoteMeta(nsRange) + `|` + regexp.QuoteMeta(nsRect) + `|[v@:#*BqQ])`)
	for _, m := range table {
		types := oneType.FindAllString(m.Types, -1)
		if strings.Join(types, "") != m.Types || len(types) != 3+strings.Count(m.Selector, ":") || types[1]+types[2] != "@:" {
			t.Errorf("%s cannot have the types %s", m, m.Types)
		}
	}
}

func TestVerify(t *testing.T) {
	system := map[*Method]string{
		IsKindOfClass:  "c24@0:8#16",
		StringWithUTF8: "@24@0:8r*16",
		Release:        "Vv16@0:8",
		Frame:          "{CGRect={CGPoint=dd}{CGSize=dd}}16@0:8",
		SetTag:         "v20@0:8i16",
		Tag:            "",
		MenuChosen:     "",
	}
	find := func(m *Method) (string, bool) {
		types, ok := system[m]
		return types, ok
	}
	methods := []*Method{IsKindOfClass, StringWithUTF8, Release, Frame, SetTag, Tag, CurrentLocale, MenuChosen, UnmarkText}
	want := []string{
		"-[NSMenuItem setTag:]: has types v@:i, not v@:q",
		"-[NSMenuItem tag]: no such method",
		"+[NSLocale currentLocale]: no such class",
		"-[GLFWContentView unmarkText]: no such class",
	}
	if got := verify(methods, find, true); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := verify(methods, find, false); !slices.Equal(got, want[:3]) {
		t.Errorf("without GLFW got %q, want %q", got, want[:3])
	}
}
