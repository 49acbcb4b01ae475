package cocoa

import "testing"

func TestSystemHasEveryMethod(t *testing.T) {
	for _, problem := range Verify(false) {
		t.Error(problem)
	}
}

func TestValuesSurviveCocoa(t *testing.T) {
	Pool(func() {
		if got := GoString(String("日本語\xff")); got != "日本語\uFFFD" {
			t.Errorf("the string came back as %q", got)
		}
		if got := GoBytes(Data([]byte("a\x00b"))); string(got) != "a\x00b" {
			t.Errorf("the data came back as %q", got)
		}
		if GoString(0) != "" || len(GoBytes(0)) != 0 {
			t.Error("nil is not empty")
		}
	})
}
