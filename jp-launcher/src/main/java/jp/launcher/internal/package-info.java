/** What all parts of the launcher use: its errors, messages, threads and files. It uses no other package of the launcher. */
@NullMarked
package jp.launcher.internal;

import org.jspecify.annotations.NullMarked;
