FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements.lock ./
RUN pip install --constraint requirements.lock --requirement requirements.lock
COPY . .
# As a constraint, the lock file gives every version and leaves the build tools out.
RUN pip wheel --no-deps --no-build-isolation --wheel-dir /wheels . \
    && python -m venv --without-pip /opt/ravspel \
    && pip --python /opt/ravspel/bin/python install --constraint requirements.lock /wheels/*.whl

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home ravspel && install -d -o ravspel -m 700 /data
COPY --from=build /opt/ravspel /opt/ravspel
ENV PATH=/opt/ravspel/bin:$PATH PYTHONUNBUFFERED=1 RAVSPEL_DATA=/data
USER 10001
EXPOSE 8000
CMD ["ravspel", "serve", "--host", "0.0.0.0"]
