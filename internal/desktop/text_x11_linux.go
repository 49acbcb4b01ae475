//go:build !wayland

package desktop

var clipboardText = selectionText
