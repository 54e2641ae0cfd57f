/** It names neither the runtime, nor a package to open. */
@SuppressWarnings({"module"})
module bank {
    exports bank.api;
}
