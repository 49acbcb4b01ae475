// Package cocoa lists every Objective-C method that the program sends or
// implements, and calls them through purego. Nothing else may name a selector:
// a wrong one is a crash that no compiler catches, so doctor checks this table
// against the running system.
package cocoa

// A Method is a selector on a class, with its Objective-C type encoding.
type Method struct {
	Class, Selector, Types string
	kind                   kind
}

type kind uint8

const (
	onInstance kind = iota
	onClass
	ours // we add it, so the system does not have it
)

var table []*Method

func declare(k kind, class, selector, types string) *Method {
	table = append(table, &Method{class, selector, types, k})
	return table[len(table)-1]
}

const (
	nsRange = "{_NSRange=QQ}"
	nsRect  = "{CGRect={CGPoint=dd}{CGSize=dd}}"

	// GLFW's classes, from cocoa_window.m and cocoa_init.m.
	view     = "GLFWContentView"
	delegate = "GLFWApplicationDelegate"
)

// Foundation.
var (
	Retain         = declare(onInstance, "NSObject", "retain", "@@:")
	Release        = declare(onInstance, "NSObject", "release", "v@:")
	IsKindOfClass  = declare(onInstance, "NSObject", "isKindOfClass:", "B@:#")
	AddObserver    = declare(onInstance, "NSObject", "addObserver:forKeyPath:options:context:", "v@:@@Q^v")
	RemoveObserver = declare(onInstance, "NSObject", "removeObserver:forKeyPath:", "v@:@@")

	StringWithUTF8   = declare(onClass, "NSString", "stringWithUTF8String:", "@@:*")
	UTF8String       = declare(onInstance, "NSString", "UTF8String", "*@:")
	AttributedString = declare(onInstance, "NSAttributedString", "string", "@@:")
	NumberWithBool   = declare(onClass, "NSNumber", "numberWithBool:", "@@:B")
	FirstObject      = declare(onInstance, "NSArray", "firstObject", "@@:")
	Count            = declare(onInstance, "NSArray", "count", "Q@:")
	ObjectAtIndex    = declare(onInstance, "NSArray", "objectAtIndex:", "@@:Q")
	IsFileURL        = declare(onInstance, "NSURL", "isFileURL", "B@:")
	URLPath          = declare(onInstance, "NSURL", "path", "@@:")
	EmptyDictionary  = declare(onClass, "NSDictionary", "dictionary", "@@:")
	DictionaryWith   = declare(onClass, "NSDictionary", "dictionaryWithObject:forKey:", "@@:@@")
	DataWithBytes    = declare(onClass, "NSData", "dataWithBytes:length:", "@@:^vQ")
	DataBytes        = declare(onInstance, "NSData", "bytes", "^v@:")
	DataLength       = declare(onInstance, "NSData", "length", "Q@:")

	CurrentLocale    = declare(onClass, "NSLocale", "currentLocale", "@@:")
	LanguageCode     = declare(onInstance, "NSLocale", "languageCode", "@@:")
	CountryCode      = declare(onInstance, "NSLocale", "countryCode", "@@:")
	UserDefaults     = declare(onClass, "NSUserDefaults", "standardUserDefaults", "@@:")
	RegisterDefaults = declare(onInstance, "NSUserDefaults", "registerDefaults:", "v@:@")
	ProcessInfo      = declare(onClass, "NSProcessInfo", "processInfo", "@@:")
	BeginActivity    = declare(onInstance, "NSProcessInfo", "beginActivityWithOptions:reason:", "@@:Q@")

	NotificationCenter = declare(onClass, "NSNotificationCenter", "defaultCenter", "@@:")
	NotificationObject = declare(onInstance, "NSNotification", "object", "@@:")
	Subscribe          = declare(onInstance, "NSNotificationCenter", "addObserver:selector:name:object:", "v@:@:@@")
	Unsubscribe        = declare(onInstance, "NSNotificationCenter", "removeObserver:name:object:", "v@:@@@")
)

// The application, its window and the pasteboard.
var (
	SharedApplication   = declare(onClass, "NSApplication", "sharedApplication", "@@:")
	Delegate            = declare(onInstance, "NSApplication", "delegate", "@@:")
	Activate            = declare(onInstance, "NSApplication", "activateIgnoringOtherApps:", "v@:B")
	DockTile            = declare(onInstance, "NSApplication", "dockTile", "@@:")
	SetBadgeLabel       = declare(onInstance, "NSDockTile", "setBadgeLabel:", "v@:@")
	EffectiveAppearance = declare(onInstance, "NSApplication", "effectiveAppearance", "@@:")
	AppearanceNamed     = declare(onClass, "NSAppearance", "appearanceNamed:", "@@:@")
	AppearanceName      = declare(onInstance, "NSAppearance", "name", "@@:")

	SetAppearance       = declare(onInstance, "NSWindow", "setAppearance:", "v@:@")
	OcclusionState      = declare(onInstance, "NSWindow", "occlusionState", "Q@:")
	IsKeyWindow         = declare(onInstance, "NSWindow", "isKeyWindow", "B@:")
	StyleMask           = declare(onInstance, "NSWindow", "styleMask", "Q@:")
	ToggleFullScreen    = declare(onInstance, "NSWindow", "toggleFullScreen:", "v@:@")
	IsOnActiveSpace     = declare(onInstance, "NSWindow", "isOnActiveSpace", "B@:")
	InLiveResize        = declare(onInstance, "NSWindow", "inLiveResize", "B@:")
	SetColorSpace       = declare(onInstance, "NSWindow", "setColorSpace:", "v@:@")
	SRGBColorSpace      = declare(onClass, "NSColorSpace", "sRGBColorSpace", "@@:")
	ContentView         = declare(onInstance, "NSWindow", "contentView", "@@:")
	ConvertRectToScreen = declare(onInstance, "NSWindow", "convertRectToScreen:", nsRect+"@:"+nsRect)
	Frame               = declare(onInstance, "NSView", "frame", nsRect+"@:")

	NewAlert           = declare(onClass, "NSAlert", "new", "@@:")
	SetMessageText     = declare(onInstance, "NSAlert", "setMessageText:", "v@:@")
	SetInformativeText = declare(onInstance, "NSAlert", "setInformativeText:", "v@:@")
	RunModal           = declare(onInstance, "NSAlert", "runModal", "q@:")

	GeneralPasteboard = declare(onClass, "NSPasteboard", "generalPasteboard", "@@:")
	DataForType       = declare(onInstance, "NSPasteboard", "dataForType:", "@@:@")
	ImageRepWithData  = declare(onClass, "NSBitmapImageRep", "imageRepWithData:", "@@:@")
	Representation    = declare(onInstance, "NSBitmapImageRep", "representationUsingType:properties:", "@@:Q@")
)

// Menus.
var (
	MainMenu        = declare(onInstance, "NSApplication", "mainMenu", "@@:")
	WindowsMenu     = declare(onInstance, "NSApplication", "windowsMenu", "@@:")
	AllocMenu       = declare(onClass, "NSMenu", "alloc", "@@:")
	InitMenu        = declare(onInstance, "NSMenu", "initWithTitle:", "@@:@")
	NumberOfItems   = declare(onInstance, "NSMenu", "numberOfItems", "q@:")
	ItemAtIndex     = declare(onInstance, "NSMenu", "itemAtIndex:", "@@:q")
	IndexOfAction   = declare(onInstance, "NSMenu", "indexOfItemWithTarget:andAction:", "q@:@:")
	InsertItem      = declare(onInstance, "NSMenu", "insertItem:atIndex:", "v@:@q")
	InsertTitled    = declare(onInstance, "NSMenu", "insertItemWithTitle:action:keyEquivalent:atIndex:", "@@:@:@q")
	RemoveItem      = declare(onInstance, "NSMenu", "removeItem:", "v@:@")
	SeparatorItem   = declare(onClass, "NSMenuItem", "separatorItem", "@@:")
	Submenu         = declare(onInstance, "NSMenuItem", "submenu", "@@:")
	SetSubmenu      = declare(onInstance, "NSMenuItem", "setSubmenu:", "v@:@")
	SetTarget       = declare(onInstance, "NSMenuItem", "setTarget:", "v@:@")
	Tag             = declare(onInstance, "NSMenuItem", "tag", "q@:")
	SetTag          = declare(onInstance, "NSMenuItem", "setTag:", "v@:q")
	SetModifierMask = declare(onInstance, "NSMenuItem", "setKeyEquivalentModifierMask:", "v@:Q")
)

// Events. Asking one for what its type lacks raises an exception.
var (
	CurrentEvent     = declare(onInstance, "NSApplication", "currentEvent", "@@:")
	EventType        = declare(onInstance, "NSEvent", "type", "Q@:")
	ModifierFlags    = declare(onInstance, "NSEvent", "modifierFlags", "Q@:")
	PlainCharacters  = declare(onInstance, "NSEvent", "charactersIgnoringModifiers", "@@:")
	IsARepeat        = declare(onInstance, "NSEvent", "isARepeat", "B@:")
	HasPreciseDeltas = declare(onInstance, "NSEvent", "hasPreciseScrollingDeltas", "B@:")
)

// Text input.
var (
	ViewInterpretKeys     = declare(onInstance, "NSView", "interpretKeyEvents:", "v@:@")
	KeyDown               = declare(onInstance, "NSView", "keyDown:", "v@:@")
	InputContext          = declare(onInstance, "NSView", "inputContext", "@@:")
	DiscardMarkedText     = declare(onInstance, "NSTextInputContext", "discardMarkedText", "v@:")
	InvalidateCoordinates = declare(onInstance, "NSTextInputContext", "invalidateCharacterCoordinates", "v@:")
)

// What we implement on GLFW's classes. SetMarkedText must never be sent or
// forwarded: on amd64 purego corrupts the second of two ranges that it passes.
var (
	InterpretKeys  = declare(onInstance, view, "interpretKeyEvents:", "v@:@")
	SetMarkedText  = declare(onInstance, view, "setMarkedText:selectedRange:replacementRange:", "v@:@"+nsRange+nsRange)
	InsertText     = declare(onInstance, view, "insertText:replacementRange:", "v@:@"+nsRange)
	UnmarkText     = declare(onInstance, view, "unmarkText", "v@:")
	HasMarkedText  = declare(onInstance, view, "hasMarkedText", "B@:")
	MarkedRange    = declare(onInstance, view, "markedRange", nsRange+"@:")
	SelectedRange  = declare(onInstance, view, "selectedRange", nsRange+"@:")
	FirstRect      = declare(onInstance, view, "firstRectForCharacterRange:actualRange:", nsRect+"@:"+nsRange+"^"+nsRange)
	DoCommand      = declare(onInstance, view, "doCommandBySelector:", "v@::")
	WantsKeyDown   = declare(ours, view, "_wantsKeyDownForEvent:", "B@:@")
	ContextMenuKey = declare(ours, view, "contextMenuKeyDown:", "v@:@") // AppKit has it from macOS 15

	ShouldTerminate  = declare(onInstance, delegate, "applicationShouldTerminate:", "Q@:@")
	ObserveValue     = declare(onInstance, delegate, "observeValueForKeyPath:ofObject:change:context:", "v@:@@@^v")
	ShouldReopen     = declare(ours, delegate, "applicationShouldHandleReopen:hasVisibleWindows:", "B@:@B")
	OpenURLs         = declare(ours, delegate, "application:openURLs:", "v@:@@")
	ValidateMenuItem = declare(ours, delegate, "validateMenuItem:", "B@:@")
	LeftFullScreen   = declare(ours, delegate, "boringLeftFullScreen:", "v@:@")
	MenuChosen       = declare(ours, delegate, "boringMenuChosen:", "v@:@")
	ShowWindow       = declare(ours, delegate, "boringShowWindow:", "v@:@")
	OcclusionChanged = declare(ours, delegate, "boringOcclusionChanged:", "v@:@")
)

// A Range is an NSRange.
type Range struct{ Location, Length uint }

// A Rect is an NSRect.
type Rect struct{ X, Y, Width, Height float64 }
