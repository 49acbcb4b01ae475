test:
	@echo "FAIL checkout: total is 41, want 42"; exit 1
