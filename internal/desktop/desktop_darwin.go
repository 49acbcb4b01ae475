package desktop

import (
	"os"
	"strconv"

	"boringterminal/internal/action"
	"boringterminal/internal/desktop/cocoa"
	"boringterminal/internal/disk"
)

const (
	terminateNow  uint = 1          // NSTerminateNow
	keyDownEvent  uint = 10         // NSEventTypeKeyDown
	scrollEvent   uint = 22         // NSEventTypeScrollWheel
	activityNoNap uint = 0x00EFFFFF // NSActivityUserInitiatedAllowingIdleSystemSleep

	appearanceKey = "effectiveAppearance"
)

type native struct {
	delegate  cocoa.ID // GLFW's, from the first Attach until Close
	windows   map[cocoa.ID]*Window
	secure    bool
	menuItems []placedItem
	keys      *action.Keymap // that the menus show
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
		d.postReopen()
		return false // were AppKit to restore the window too, GLFW would then unzoom it
	})
	cocoa.ShowWindow.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID) { d.postReopen() })
	cocoa.OpenURLs.Implement(func(_ cocoa.ID, _ cocoa.SEL, _, urls cocoa.ID) {
		for i := range cocoa.Get[uint](cocoa.Count, urls) {
			if url := cocoa.ObjectAtIndex.Send(urls, i); cocoa.Get[bool](cocoa.IsFileURL, url) {
				d.postFolder(cocoa.GoString(cocoa.URLPath.Send(url)))
			}
		}
	})
	// From macOS 15 Ctrl-Return asks for a context menu, instead of being a key.
	cocoa.ContextMenuKey.Implement(func(view cocoa.ID, _ cocoa.SEL, event cocoa.ID) { cocoa.KeyDown.Send(view, event) })
	cocoa.MenuChosen.Implement(func(_ cocoa.ID, _ cocoa.SEL, item cocoa.ID) {
		d.menuChosen(actionOf(item).ID)
	})
	cocoa.ValidateMenuItem.Implement(func(_ cocoa.ID, _ cocoa.SEL, item cocoa.ID) bool { return d.menuEnabled(item) })
	cocoa.LeftFullScreen.Implement(func(_ cocoa.ID, _ cocoa.SEL, notification cocoa.ID) {
		if w := d.native.windows[cocoa.NotificationObject.Send(notification)]; w != nil {
			w.leftFullScreen()
		}
	})
	cocoa.OcclusionChanged.Implement(func(_ cocoa.ID, _ cocoa.SEL, _ cocoa.ID) { d.wake() })
	cocoa.ObserveValue.Implement(func(_ cocoa.ID, _ cocoa.SEL, _, _, _ cocoa.ID, _ uintptr) { d.readAppearance() })
}

// attachApp needs a window to exist, since only then has GLFW finished the application's launch.
func (d *Desktop) attachApp() {
	n := &d.native
	n.delegate, n.windows = cocoa.Delegate.Send(cocoa.App()), map[cocoa.ID]*Window{}
	cocoa.AddObserver.Send(cocoa.App(), n.delegate, cocoa.String(appearanceKey), uint(0), uintptr(0))
	// App Nap would delay the badge. The activity lasts while its token does.
	cocoa.Retain.Send(cocoa.BeginActivity.Send(cocoa.ProcessInfo.Call(), activityNoNap, cocoa.String("Keeping the badge current")))
	d.prepareWindowMenu()
	d.readAppearance()
	d.showBadge(d.badge)
}

func (d *Desktop) stop() {
	n := &d.native
	if n.delegate == 0 {
		return
	}
	d.SetSecureInput(false)
	d.showBadge(0)
	for _, w := range n.windows {
		w.Detach()
	}
	cocoa.Pool(func() { cocoa.RemoveObserver.Send(cocoa.App(), n.delegate, cocoa.String(appearanceKey)) })
	n.delegate = 0
}

func (d *Desktop) wake() { d.post(func() {}) }

func (d *Desktop) postReopen() {
	if d.handlers.Reopen != nil {
		d.post(d.handlers.Reopen)
	}
}

func (d *Desktop) postFolder(path string) {
	if path != "" && d.handlers.Folder != nil {
		d.post(func() { d.handlers.Folder(path) })
	}
}

func (d *Desktop) readAppearance() {
	d.postAppearance(namedAppearance(cocoa.GoString(cocoa.AppearanceName.Send(cocoa.EffectiveAppearance.Send(cocoa.App())))))
}

func (d *Desktop) showBadge(count int) {
	if d.native.delegate == 0 {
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
	if home, err := os.UserHomeDir(); err == nil && OutlivesWindow() && disk.CheckFolder(home) == nil && os.Chdir(home) == nil {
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

// ReportFailure shows why the program is ending, if it came from the Finder and
// so has nowhere to print. It waits for the user. Call it after GLFW has terminated.
func ReportFailure(err error) {
	if !OutlivesWindow() {
		return
	}
	cocoa.Pool(func() {
		cocoa.Activate.Send(cocoa.App(), true)
		alert := cocoa.NewAlert.Call()
		defer cocoa.Release.Send(alert)
		cocoa.SetMessageText.Send(alert, cocoa.String("Boring Terminal cannot continue"))
		cocoa.SetInformativeText.Send(alert, cocoa.String(err.Error()))
		cocoa.RunModal.Send(alert)
	})
}

// OutlivesWindow reports whether closing the window should only hide it, as
// for an application in the Dock, which keeps its badge current. Started from
// a shell, the program ends with its window.
func OutlivesWindow() bool {
	executable, _ := os.Executable()
	return startedByLaunchd(os.Getppid(), executable)
}

// Wheel corrects the offsets given to GLFW's scroll callback, from which it must be called.
func (d *Desktop) Wheel(x, y float64) (float64, float64) {
	event := currentEvent(scrollEvent)
	if event == 0 || cocoa.Get[bool](cocoa.HasPreciseDeltas, event) {
		return x, y
	}
	return mouseWheel(x, y, cocoa.Get[uint](cocoa.ModifierFlags, event))
}

// currentEvent returns the event being handled if it is of that type, or else nil.
func currentEvent(eventType uint) cocoa.ID {
	if event := cocoa.CurrentEvent.Send(cocoa.App()); cocoa.Get[uint](cocoa.EventType, event) == eventType {
		return event
	}
	return 0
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
