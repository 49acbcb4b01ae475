. ~/.profile
PS1='\[\e[1;34m\]\w\[\e[0m\] $ '
export GIT_PAGER=cat
