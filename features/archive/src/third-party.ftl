Third-party notices

Lightloop is under the Apache License 2.0; see LICENSE. It is built on the libraries below, each
under the licence that its makers declare. Where they offer a choice, all options are shown. The
list also has the libraries that are needed only to build Lightloop, or only by a controller.

The libraries are unchanged. They are the jars in lib/ and bundles/, or lie inside Lightloop's own
bundles there, and those that come with a LICENSE or NOTICE file have it in their jar. The source
of each is at its address below, and on Maven Central under its coordinates.

The jars with native code also hold the run-time libraries of the compiler that built them, such as
libgfortran and libgomp (GPL 3 with the GCC Runtime Library Exception) and libquadmath (LGPL 2.1).
Their source is at https://gcc.gnu.org. OpenBLAS itself is under the BSD 3-Clause License.

The MNIST sample in examples/data/mnist has its own terms, which its README.md gives.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}
<#if library.url??>
    ${library.url}
</#if>
<#list entry.getValue() as licence>
    ${licence}
</#list>
</#list>
