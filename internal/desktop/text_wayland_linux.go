//go:build wayland

package desktop

// clipboardText is nil: there may be no X server to ask.
var clipboardText func(primary bool) (string, error)
