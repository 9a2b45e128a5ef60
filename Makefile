BIN := .venv/bin

.PHONY: demo test test-all lint bench

demo: ## Set everything up and grade the sample class
	@scripts/setup.sh use
	$(BIN)/grade submissions/

test: ## Set everything up and run the tests
	@scripts/setup.sh test
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

test-all: ## Also the exhaustive sweeps: the full audits, and every case on both JVM paths
	@scripts/setup.sh test
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder --exhaustive

lint: ## Style, types, layering, and cases against the reference
	@scripts/setup.sh test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/grade regenerate --check

bench: ## Time grade beside a plain loop and check50
	@scripts/setup.sh bench
	$(BIN)/python -m benchmarks $(ARGS)
