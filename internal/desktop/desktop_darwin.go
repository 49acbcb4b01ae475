package desktop

import (
	"os"
	"strconv"

	"boringterminal/internal/desktop/cocoa"
)

const (
	terminateNow     uint = 1          // NSTerminateNow
	occlusionVisible uint = 1 << 1     // NSWindowOcclusionStateVisible
	activityNoNap    uint = 0x00EFFFFF // NSActivityUserInitiatedAllowingIdleSystemSleep

	appearanceKey         = "effectiveAppearance"
	occlusionNotification = "NSWindowDidChangeOcclusionStateNotification"
)

// GLFW owns the window and the delegate until it terminates, after Close.
type native struct {
	window, delegate cocoa.ID
	secure           bool
	menuItems        []placedItem
}

// start teaches GLFW's application delegate what it lacks. It must not touch NSApp.
func (d *Desktop) start() {
	// GLFW's answer is always to cancel, which also blocks logging out.
	cocoa.ShouldTerminate.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID) uint {
		if d.handlers.Quit != nil {
			d.handlers.Quit()
		}
		return terminateNow
	})
	cocoa.ShouldReopen.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID, _ bool) bool {
		if d.handlers.Reopen != nil {
			d.post(d.handlers.Reopen)
		}
		return true
	})
	cocoa.MenuChosen.Implement(func(_ cocoa.ID, _ cocoa.SEL, item cocoa.ID) {
		d.menuChosen(cocoa.Get[int](cocoa.Tag, item))
	})
	cocoa.OcclusionChanged.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID) { d.wake() })
	cocoa.ObserveValue.Implement(func(_ cocoa.ID, _ cocoa.SEL, _, _, _ cocoa.ID, _ uintptr) { d.readAppearance() })
}

func (d *Desktop) attach(window uintptr) {
	cocoa.Pool(func() {
		n := &d.native
		n.window, n.delegate = cocoa.ID(window), cocoa.Delegate.Send(cocoa.App())
		cocoa.AddObserver.Send(cocoa.App(), n.delegate, cocoa.String(appearanceKey), uint(0), uintptr(0))
		cocoa.Subscribe.Send(cocoa.NotificationCenter.Call(), n.delegate, cocoa.OcclusionChanged.Sel(), cocoa.String(occlusionNotification), n.window)
		// App Nap would delay the badge. The activity lasts while its token does.
		cocoa.Retain.Send(cocoa.BeginActivity.Send(cocoa.ProcessInfo.Call(), activityNoNap, cocoa.String("Keeping the badge current")))
		d.readAppearance()
	})
	d.showBadge(d.badge)
}

func (d *Desktop) stop() {
	n := &d.native
	if n.window == 0 {
		return
	}
	d.SetSecureInput(false)
	d.showBadge(0)
	cocoa.Pool(func() {
		cocoa.RemoveObserver.Send(cocoa.App(), n.delegate, cocoa.String(appearanceKey))
		cocoa.Unsubscribe.Send(cocoa.NotificationCenter.Call(), n.delegate, cocoa.String(occlusionNotification), n.window)
	})
	n.window = 0
}

func (d *Desktop) wake() { d.post(func() {}) }

func (d *Desktop) readAppearance() {
	d.postAppearance(namedAppearance(cocoa.GoString(cocoa.AppearanceName.Send(cocoa.EffectiveAppearance.Send(cocoa.App())))))
}

func (d *Desktop) showBadge(count int) {
	if d.native.window == 0 {
		return
	}
	cocoa.Pool(func() {
		var label cocoa.ID
		if count > 0 {
			label = cocoa.String(strconv.Itoa(count))
		}
		cocoa.SetBadgeLabel.Send(cocoa.DockTile.Send(cocoa.App()), label)
	})
}

// CheckBadge reports why no badge can be shown, or nil. The Dock is always there.
func CheckBadge() error { return nil }

// PrepareLaunch supplies what a launch from the Finder lacks: a folder other
// than the root, and LANG. Call it first, before the environment is read.
func PrepareLaunch() {
	if home, err := os.UserHomeDir(); err == nil && OutlivesWindow() && os.Chdir(home) == nil {
		os.Setenv("PWD", home)
	}
	cocoa.Pool(func() {
		if os.Getenv("LANG") == "" {
			locale := cocoa.CurrentLocale.Call()
			language, country := cocoa.GoString(cocoa.LanguageCode.Send(locale)), cocoa.GoString(cocoa.CountryCode.Send(locale))
			os.Setenv("LANG", launchLang(language, country, func(name string) bool {
				_, err := os.Stat("/usr/share/locale/" + name)
				return err == nil
			}))
		}
		// Otherwise AppKit opens -e's arguments as documents, and its AutoFill
		// slows every key press on macOS 26.
		for key, value := range map[string]cocoa.ID{
			"NSTreatUnknownArgumentsAsOpen":        cocoa.String("NO"),
			"NSAutoFillHeuristicControllerEnabled": cocoa.NumberWithBool.Call(false),
		} {
			cocoa.RegisterDefaults.Send(cocoa.UserDefaults.Call(), cocoa.DictionaryWith.Call(value, cocoa.String(key)))
		}
	})
}

// OutlivesWindow reports whether closing the window should only hide it, as
// for an application in the Dock, which keeps its badge current. Started from
// a shell, the program ends with its window.
func OutlivesWindow() bool {
	executable, _ := os.Executable()
	return startedByLaunchd(os.Getppid(), executable)
}

// Visible reports whether any of the window can be seen. When that changes
// Wake is called.
func (d *Desktop) Visible() (visible bool) {
	cocoa.Pool(func() { visible = cocoa.Get[uint](cocoa.OcclusionState, d.native.window)&occlusionVisible != 0 })
	return visible
}

// SetSecureInput keeps other applications from watching the keyboard. Pass true
// while the window has the keyboard and its session reads a password.
// Repeating a value costs nothing.
func (d *Desktop) SetSecureInput(on bool) {
	if on != d.native.secure {
		d.native.secure = on
		cocoa.SetSecureInput(on)
	}
}

// SetTitleBar makes the title bar match the theme.
func (d *Desktop) SetTitleBar(dark bool) {
	name := "NSAppearanceNameAqua"
	if dark {
		name = "NSAppearanceNameDarkAqua"
	}
	cocoa.Pool(func() { cocoa.SetAppearance.Send(d.native.window, cocoa.AppearanceNamed.Call(cocoa.String(name))) })
}
