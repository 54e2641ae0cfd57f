/** Lets the runtime treat a program's named modules as it treats the class path. It knows nothing of jobs or objects. */
@NullMarked
package jp.internal.modules;

import org.jspecify.annotations.NullMarked;
