//go:build linux

package main

// workloads are bash scripts that never end. Stray keys may reach them.
var workloads = []string{
	// Floods, with pauses that leave the other sessions some of the machine.
	`while :; do seq 200000; sleep 2; done`,
	`while :; do head -c 2000000 /dev/urandom | base64 -w 0; sleep 3; done`,
	`while :; do head -c 200000 /dev/urandom; printf '\e\\\ec'; sleep 3; done`,
	`while :; do ls -lR --color=always /usr/share/man; sleep 5; done`,

	// An agent: a redrawn frame, and ever new titles and records.
	`for ((i = 0; ; i++)); do
		printf '\e[?2026h\e[H\e[2K\e[38;5;%dm✳ step %d\e[0m\e[?2026l\e]0;agent %d\a' $((i % 256)) $i $i
		((i % 10)) || printf '\e]7501;state=working:id=task%d\a' $i
		((i % 50)) || printf '\e]7501;state=blocked:kind=question\a\e]7501;state=working\a'
		read -rt 0.033
	done`,
	// Ever new links, colours and clusters.
	`for ((i = 0; ; i++)); do
		printf -v cluster '\\u%x\\u%x' $((0x4e00 + i % 2000)) $((0x300 + i / 2000 % 4))
		printf "\e]8;;https://example.com/%d\a\e[38;2;%d;%d;99m$cluster 👩‍💻 link\e]8;;\a\e[0m\n" $i $((i % 256)) $((i / 256 % 256))
		((i % 200)) || sleep 0.2
	done`,
	// Images, each replacing an old one.
	`for ((i = 0; ; i++)); do
		printf '\e_Ga=T,q=2,f=24,s=32,v=32,c=8,r=4,i=%d;%s\e\\\n' $((1 + i % 32)) "$(head -c 3072 /dev/urandom | base64 -w 0)"
		sleep 0.2
	done`,

	// Full-screen programs.
	`while :; do top -d 1; done`,
	`while :; do tmux -f /dev/null -S "$TMPDIR/tmux$$" new 'for i in 1 2 3 4 5; do ls -l /usr/bin; sleep 1; done'; done`,
	`while :; do ls -l /usr/bin >"$TMPDIR/list$$"; timeout --foreground 5 less "$TMPDIR/list$$"; sleep 1; done`,
}

// farWorkloads run on the host: a flood, the agent, the links and the images.
var farWorkloads = []string{workloads[0], workloads[4], workloads[5], workloads[6]}
