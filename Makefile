MVN ?= mvn
MAVEN = $(MVN) -B -ntp $(MAVEN_FLAGS)
JAVA = $(if $(JAVA_HOME),"$(JAVA_HOME)/bin/java",java)
BENCH_PATH = cluster-bench/target/cluster-bench.jar:cluster-bench/target/lib/*
BENCH = $(JAVA) -Djava.library.path=mpi -cp '$(BENCH_PATH)' bench.Main $(value BENCH_FLAGS)

# Folders are listed too, so that removing a file counts as a change.
SOURCES := pom.xml bin/archives.sh bin/Training.java $(wildcard */pom.xml cluster-bench/*/pom.xml) $(shell find $(wildcard */src/main cluster-bench/*/src/main))
BUILT := target/built
JARS := karmi-agent/target/karmi-agent.jar jp-compiler/target/jp-compiler.jar jp-launcher/target/jp-launcher.jar cluster-bench/target/cluster-bench.jar
JARS += cluster-bench/network-bench/target/network-bench.jar

# With this jar, the profile mpi of pom.xml adds the modules that need it.
ifneq ($(wildcard mpi/mpi.jar),)
SOURCES += mpi/mpi.jar
JARS += karmi-transport-mpi/target/karmi-transport-mpi.jar cluster-bench/cluster-bench-mpi/target/cluster-bench-mpi.jar
BENCH_PATH = cluster-bench/cluster-bench-mpi/target/cluster-bench-mpi.jar:cluster-bench/cluster-bench-mpi/target/lib/*:mpi/mpi.jar
else
SAY_NO_MPI = @echo "karmi-transport-mpi is left out, for lack of Open MPI's Java bindings; make mpi gets them."
endif

.PHONY: build mpi run dist install uninstall maven test test-all soak lint format bench bench-full bench-multicast bench-encryption clean
.NOTPARALLEL:

build: $(BUILT)
	$(SAY_NO_MPI)

$(BUILT): $(SOURCES) $(JARS)
	$(MAVEN) -q -DskipTests package
	@mkdir -p target
	@touch $@

# A jar that is missing forces the build above.
$(JARS):

# MPI_JAR=FILE names the bindings, if they are not where Open MPI installs them. make clean keeps them.
mpi:
	@karmi-transport-mpi/bindings.sh mpi
	@$(MAKE) --no-print-directory build

# Puts the plugin and the libraries into the local Maven repository, with their sources and Javadoc.
maven:
	$(MAVEN) -q -Ppublish install -pl jp-maven-plugin,karmi-transport-local -am

run: build
	bin/jpc -d target/examples -sourcepath examples examples/Heat.java
	bin/javaparty -np 3 -cp target/examples Heat

# Through the environment, these can have spaces and quotes in them.
install uninstall: export PREFIX ?= /usr/local
install uninstall: export DESTDIR ?=

dist: build
	@packaging/dist.sh

install: build
	@packaging/install.sh install

uninstall:
	@packaging/install.sh uninstall

# The system tests run the scripts in bin/, which need the jars. Many other tests mostly wait, so modules overlap.
test:
	$(SAY_NO_MPI)
	$(MAVEN) -T 2 package

# With the largest cases, every node count and the optimizing compiler.
test-all:
	$(SAY_NO_MPI)
	$(MAVEN) -T 2 -Dslow package

# Ten minutes of injected faults. SEED=N repeats a run.
soak:
	JAVAPARTY_REQUIRE_CLUSTER_TESTS=yes $(MAVEN) package -pl system-tests -am -DexcludedGroups=nothing -Dtest=SoakTest -Dsoak.seconds=600 -Dsurefire.failIfNoSpecifiedTests=false \
		$(if $(SEED),-Dsoak.seed=$(SEED))

lint:
	$(MAVEN) -q spotless:check
	$(MAVEN) -q -Plint test-compile

format:
	$(MAVEN) -q spotless:apply

# BENCH_FLAGS=--help lists what else they take.
bench: build
	$(BENCH)

bench-full: build
	$(BENCH) --full

# As root: their hosts are network namespaces, which the system tests know how to make.
bench-multicast: BENCHMARK = MulticastBenchmark
bench-encryption: BENCHMARK = EncryptionBenchmark
bench-multicast bench-encryption:
	JAVAPARTY_REQUIRE_CLUSTER_TESTS=yes $(MAVEN) -q package -pl system-tests -am -Dtest=$(BENCHMARK) \
		-Dsurefire.failIfNoSpecifiedTests=false

clean:
	rm -rf target */target cluster-bench/*/target
