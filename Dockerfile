# docker build -t overthrow . && docker run --rm -v "$PWD:/project" overthrow
FROM debian:12 AS build
COPY . /source
RUN /source/tools/dev package -DOVERTHROW_LLVM_VERSION=19

FROM debian:12
COPY --from=build /source/build/overthrow_*.deb /tmp/
RUN apt-get update \
 && apt-get install --yes --no-install-recommends /tmp/overthrow_*.deb \
      autoconf automake cmake git libtool make meson ninja-build pkg-config \
 && rm -rf /tmp/overthrow_*.deb /var/lib/apt/lists/* \
 && git config --system --add safe.directory /project
WORKDIR /project
ENTRYPOINT ["overthrow", "check"]
