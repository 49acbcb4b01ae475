//go:build wayland

package desktop

import "context"

// clipboardText is nil: there may be no X server to ask.
var clipboardText func(ctx context.Context, primary bool) (string, error)
